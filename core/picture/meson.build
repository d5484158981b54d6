core_sources += files('png.c', 'read.c', 'reader.c')
core_deps += [dependency('libpng')]
