batch_common = files('../../cli/batch_common.c')

test_programs += [
  {'name': 'batch-preset', 'sources': files('preset.c')},
  {'name': 'batch-record', 'sources': files('record.c')},
  {'name': 'batch-running', 'sources': files('running.c') + batch_common, 'deps': faults_dep},
]
