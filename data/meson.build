paint_sample = executable('paint-sample', 'sample/lettering.c', 'sample/paint.c',
  dependencies: [dependency('libpng'), cc.find_library('m')],
  include_directories: root,
)
sample = custom_target('sample',
  output: 'sample.png',
  command: [paint_sample, '@OUTPUT@'],
  build_by_default: true,
)
