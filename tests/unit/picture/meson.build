picture_files = declare_dependency(
  link_with: static_library('test-picture-files', 'files.c', dependencies: support_dep),
)
foreach name, suite : {'exr': 'unit', 'meaning': 'unit', 'opening': 'unit', 'samples': 'samples', 'variants': 'unit', 'writing': 'unit'}
  test_programs += [{'name': 'picture-' + name, 'sources': files(name + '.c'), 'deps': picture_files, 'suite': suite}]
endforeach
