window_program = executable('mipsmith', 'main.c', schemas, program_resources,
  dependencies: ui_dep,
  win_subsystem: 'windows',
  install: true,
)
