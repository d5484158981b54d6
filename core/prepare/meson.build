core_sources += files(
  'alpha.c',
  'analysis.c',
  'arrange.c',
  'kind.c',
  'map_name.c',
  'material.c',
  'names.c',
  'prepare.c',
  'profile.c',
  'range.c',
  'resample.c',
  'role.c',
  'scan.c',
  'slot.c',
  'taps.c',
  'words.c',
)
core_deps += [dependency('lcms2')]
