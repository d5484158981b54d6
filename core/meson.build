core_deps = [
  dependency('gio-2.0', version: '>= ' + glib_version),
  dependency('json-glib-1.0'),
  dependency('OpenCL-Headers'),
  dependency('threads'),
  cc.find_library('astcenc'),
  cc.find_library('m'),
  dependency('intl'),
]

core_sources = files(
  'codec/codec.c',
  'codec/describe.c',
  'codec/rdo.c',
  'codec/repeats.c',
  'device/commands.c',
  'device/cpu.c',
  'device/devices.c',
  'device/gain.c',
  'device/gpu.c',
  'device/known_answer.c',
  'device/list.c',
  'device/mirror.c',
  'device/node.c',
  'device/pacing.c',
  'device/pass.c',
  'device/program.c',
  'device/run.c',
  'device/spares.c',
  'device/step.c',
  'device/verify.c',
  'format/format.c',
  'format/uses.c',
  'image/image.c',
  'image/part.c',
  'image/plane.c',
  'recipe/command.c',
  'recipe/recipe.c',
  'recipe/value.c',
  'target/engines.c',
  'target/suit.c',
  'target/target.c',
)
subdir('astc')
subdir('base')
subdir('basis')
subdir('batch')
subdir('budget')
subdir('container')
subdir('etc1s')
subdir('measure')
subdir('picture')
subdir('prepare')
subdir('preset')
subdir('report')
subdir('texture')
subdir('video')

core = static_library('mipsmith-core', core_sources, kernel_table,
  dependencies: core_deps,
  include_directories: root,
  link_with: kernel_libraries,
  c_args: '-ffp-contract=off',
  c_pch: '../build-aux/pch/core.h',
  gnu_symbol_visibility: 'hidden',
)
core_dep = declare_dependency(link_with: core, dependencies: core_deps, include_directories: root)
subdir('api')
