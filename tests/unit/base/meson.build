test_programs += [
  {'name': 'lanes', 'sources': files('lanes.c')},
  {'name': 'recipe', 'sources': files('recipe.c')},
]
