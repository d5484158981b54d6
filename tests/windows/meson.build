test_programs += [
  {'name': 'windows-promises', 'sources': files('promises.c') + batch_common, 'suite': 'cli'},
  {'name': 'library', 'sources': files('../install/library.c'), 'deps': library_dep, 'suite': 'install'},
]
