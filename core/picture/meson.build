core_sources += files()
core_deps += [dependency('libpng')]
