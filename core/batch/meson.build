core_sources += files(
  'allowance.c',
  'batch.c',
  'dispatch.c',
  'input.c',
  'lineage.c',
  'omission.c',
  'record.c',
  'status.c',
  'walk.c',
  'watch.c',
  'work.c',
)

core_sources += custom_target('encoder-version',
  output: 'encoder_version.c',
  depfile: 'encoder_version.d',
  command: [
    find_program(meson.project_source_root() / 'build-aux/digest_sources.py'),
    meson.project_source_root(), '@OUTPUT@', '@DEPFILE@',
  ],
)
