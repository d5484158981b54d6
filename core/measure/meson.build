core_sources += files('coverage.c', 'heatmap.c', 'map.c', 'measure.c', 'strips.c')
