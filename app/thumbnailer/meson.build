thumbnailer = executable('mipsmith-thumbnailer', 'main.c',
  dependencies: core_dep,
  install: true,
  install_dir: get_option('libexecdir'),
)
