library_link_args = ['-Wl,--version-script=' + (meson.current_source_dir() / 'exports.map')]
if host_machine.system() == 'darwin'
  library_link_args = ['-Wl,-exported_symbol,_mipsmith_*']
elif not windows
  # GLib keeps our strings and a thread destructor, so the code has to outlive dlclose().
  library_link_args += '-Wl,-z,nodelete'
endif

# The window's target is already called mipsmith.
library = shared_library('libmipsmith', 'call.c', 'files.c', 'texels.c', 'opencl.c',
  name_prefix: '',
  dependencies: core_dep,
  link_args: library_link_args,
  link_depends: 'exports.map',
  version: meson.project_version(),
  install: true,
)
library_dep = declare_dependency(link_with: library, include_directories: '.')
install_headers('mipsmith.h', 'mipsmith-cl.h')

# Naming the target would make every library behind it a requirement of whoever builds against ours.
import('pkgconfig').generate(
  name: 'mipsmith',
  description: 'Compresses, decodes and compares textures',
  libraries: ['-L${libdir}', '-lmipsmith'],
)
