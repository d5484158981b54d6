core_sources += files('allot.c', 'ledger.c', 'option.c')
