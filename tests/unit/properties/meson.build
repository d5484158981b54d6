runs_alone = get_option('b_sanitize') == 'none' and not meson.is_cross_build()
memory_cap = declare_dependency(compile_args: '-DCAPS_MEMORY=@0@'.format(runs_alone.to_int()))
test_programs += [
  {'name': 'codec-properties', 'sources': files('codecs.c')},
  {'name': 'container-properties', 'sources': files('containers.c'), 'deps': textures_dep},
]
# It rests on setrlimit().
if not windows
  test_programs += {'name': 'oversized', 'sources': files('oversized.c'), 'deps': [picture_files, textures_dep, memory_cap], 'suite': 'cli'}
endif
