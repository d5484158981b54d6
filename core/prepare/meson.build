core_sources += files(
  'alpha.c',
  'analysis.c',
  'arrange.c',
  'names.c',
  'prepare.c',
  'profile.c',
  'resample.c',
  'role.c',
  'survey.c',
  'taps.c',
)
core_deps += [dependency('lcms2')]
