test_programs += [
  {'name': 'devices', 'sources': files('devices.c'), 'deps': faults_dep},
  {'name': 'lanes', 'sources': files('lanes.c')},
  {'name': 'recipe', 'sources': files('recipe.c')},
]
