core_sources += files(
  'batch_json.c',
  'cells.c',
  'html.c',
  'markup_files.c',
  'markup_totals.c',
  'preview.c',
  'report.c',
  'shares.c',
  'tiles.c',
)

core_sources += import('gnome').compile_resources('report_resources', 'report.gresource.xml',
  c_name: 'ms_report',
  extra_args: ['--manual-register', '--internal'],
)
