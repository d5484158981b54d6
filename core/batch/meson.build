core_sources += files(
  'allowance.c',
  'batch.c',
  'batch_input.c',
  'dispatch.c',
  'figures.c',
  'fitting.c',
  'lineage.c',
  'omission.c',
  'packs.c',
  'record.c',
  'status.c',
  'store.c',
  'update.c',
  'walk.c',
  'watch.c',
)

core_sources += custom_target('encoder-version',
  output: 'encoder_version.c',
  depfile: 'encoder_version.d',
  command: [
    find_program(meson.project_source_root() / 'build-aux/digest_sources.py'),
    meson.project_source_root(), '@OUTPUT@', '@DEPFILE@',
  ],
)
