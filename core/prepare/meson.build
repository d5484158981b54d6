core_sources += files(
  'alpha.c',
  'analysis.c',
  'arrange.c',
  'names.c',
  'prepare.c',
  'profile.c',
  'range.c',
  'resample.c',
  'role.c',
  'scan.c',
  'taps.c',
)
core_deps += [dependency('lcms2')]
