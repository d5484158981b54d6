window_program = executable('mipsmith', 'main.c', schemas, dependencies: ui_dep, install: true)
