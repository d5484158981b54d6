test_programs += {'name': 'digests', 'sources': files('digests.c', 'pictures.c'), 'suite': 'golden'}
