test_programs += {'name': 'texture', 'sources': files('values.c')}
test_programs += {'name': 'ranking', 'sources': files('ranking.c')}
test_programs += {'name': 'picks', 'sources': files('picks.c'), 'suite': 'samples'}
test_programs += [{'name': 'sampling', 'sources': files('sampling.c')}]
