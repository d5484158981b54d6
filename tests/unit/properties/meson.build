sanitized = declare_dependency(compile_args: '-DSANITIZED=@0@'.format((get_option('b_sanitize') != 'none').to_int()))
test_programs += [
  {'name': 'codec-properties', 'sources': files('codecs.c')},
  {'name': 'container-properties', 'sources': files('containers.c'), 'deps': textures_dep},
]
# It rests on setrlimit().
if not windows
  test_programs += {'name': 'oversized', 'sources': files('oversized.c'), 'deps': [picture_files, textures_dep, sanitized], 'suite': 'cli'}
endif
