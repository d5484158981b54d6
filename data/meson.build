paint_sample = executable('paint-sample', 'sample/lettering.c', 'sample/paint.c',
  dependencies: [dependency('libpng'), cc.find_library('m')],
  include_directories: root,
)
sample = custom_target('sample',
  output: 'sample.png',
  command: [paint_sample, '@OUTPUT@'],
  build_by_default: true,
)

program_resources = []
if windows
  subdir('windows')
endif

if get_option('gui')
  gnome = import('gnome')
  install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
  install_data('icons' / app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
  gnome.post_install(glib_compile_schemas: true)

  # For running from the build tree.
  schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
  meson.add_devenv({'GSETTINGS_SCHEMA_DIR': meson.current_build_dir()})
endif
