core_sources += files('html.c', 'preview.c', 'report.c')
