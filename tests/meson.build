subdir('support')

test_env = environment({
  'GIO_USE_VFS': 'local',
  'G_DEBUG': 'fatal-warnings',
  'LC_ALL': 'C.UTF-8',
  # PoCL would compile each kernel a second time, for the size of its groups.
  'POCL_WORK_GROUP_SPECIALIZATION': '0',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
  'MIPSMITH_BUILD_DIR': meson.project_build_root(),
  'MIPSMITH_SOURCE_DIR': meson.project_source_root(),
})

# Each entry is one test program: {'name', 'sources'}, and optionally 'deps', 'depends' and 'suite'.
# The suite 'samples' needs the sample files that MIPSMITH_SAMPLES points to.
test_programs = []
foreach folder : [
  'unit/astc', 'unit/base', 'unit/batch', 'unit/bc', 'unit/bptc', 'unit/budget', 'unit/channel', 'unit/container',
  'unit/device', 'unit/etc', 'unit/etc1s',
  'unit/measure',
  'unit/picture', 'unit/prepare', 'unit/properties', 'unit/rdo', 'unit/texture', 'unit/uastc', 'unit/video',
  'golden', 'cli',
] + (windows ? ['windows'] : ['conformance', 'released', 'checkers', 'fuzz', 'bench', 'install'])
  subdir(folder)
endforeach
if get_option('gui') and not windows
  subdir('gui')
endif

foreach program : test_programs
  test(program['name'],
    executable('test-' + program['name'], program['sources'],
      dependencies: [support_dep, program.get('deps', [])],
    ),
    depends: [cli, program.get('depends', [])],
    env: test_env,
    protocol: 'tap',
    suite: program.get('suite', 'unit'),
    timeout: 900,
  )
endforeach
