core_sources += files('coverage.c', 'heatmap.c', 'map.c', 'measure.c', 'score.c', 'sight.c', 'strips.c')
