core_sources += files('home.c', 'override.c', 'pattern.c', 'preset.c', 'syntax.c')
