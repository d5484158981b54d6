textures_dep = declare_dependency(
  link_with: static_library('test-textures', 'textures.c', dependencies: support_dep),
)
foreach name : ['assemble', 'astc', 'damage', 'dds', 'ktx', 'layouts', 'packed', 'round_trip']
  test_programs += [{'name': 'container-' + name.replace('_', '-'), 'sources': files(name + '.c'), 'deps': textures_dep}]
endforeach
test_programs += [{'name': 'describe', 'sources': files('describe.c')}]
