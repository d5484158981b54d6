fuzz_targets = [
  'containers',
  'pictures',
  'preset',
  'record',
  'y4m',
]

if get_option('fuzz')
  foreach name : fuzz_targets
    executable('fuzz-' + name, name + '.c', 'fuzz.c',
      dependencies: [support_dep, picture_files],
      link_args: '-fsanitize=fuzzer',
    )
  endforeach
endif
