core_sources += files(
  'angles.c',
  'coverage.c',
  'heatmap.c',
  'map.c',
  'measure.c',
  'score.c',
  'sight.c',
  'strips.c',
  'worst.c',
)
