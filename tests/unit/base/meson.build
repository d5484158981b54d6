test_programs += [
  {'name': 'devices', 'sources': files('devices.c'), 'deps': faults_dep},
  {'name': 'job', 'sources': files('job.c')},
  {'name': 'lanes', 'sources': files('lanes.c')},
]
