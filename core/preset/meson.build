core_sources += files('override.c', 'pattern.c', 'preset.c', 'text.c')
