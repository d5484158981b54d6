core_sources += files('preset.c')
