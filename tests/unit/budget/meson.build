test_programs += [{'name': 'budget-allot', 'sources': files('allot.c')}]
