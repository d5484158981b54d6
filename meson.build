project('mipsmith', 'c', 'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'cpp_std=c++14', 'warning_level=2', 'buildtype=release'],
)

app_id = 'io.github.mipsmith.Mipsmith'
glib_version = '2.74'
gtk_version = '4.8'
adwaita_version = '1.2'

cc = meson.get_compiler('c')
windows = host_machine.system() == 'windows'
root = include_directories('.')

config = configuration_data()
config.set_quoted('MS_VERSION', meson.project_version())
config.set_quoted('MS_APP_ID', app_id)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('MS_LOCALEDIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DCL_TARGET_OPENCL_VERSION=120',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_' + glib_version.underscorify(),
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_' + glib_version.underscorify(),
  '-Wno-unused-parameter', '-Wno-missing-field-initializers',
  '-Wshadow', '-Wmissing-prototypes', '-Wvla', '-Wformat-security',
  language: 'c',
)
if get_option('b_sanitize') != 'none'
  add_project_arguments('-g1', language: ['c', 'cpp'])
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: ['c', 'cpp'])
endif

subdir('kernels')
subdir('core')
if get_option('b_sanitize') == 'thread'
  core_dep = declare_dependency(dependencies: core_dep,
    link_whole: static_library('glib-for-tsan', 'tests/checkers/glib_for_tsan.c', dependencies: core_deps))
endif
subdir('data')
if get_option('gui')
  subdir('ui')
endif
subdir('app')
subdir('po')
if not windows
  subdir('data/install')
endif
if get_option('tests')
  subdir('tests')
endif
