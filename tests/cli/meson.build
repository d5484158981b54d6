test_programs += [
  {'name': 'cli-advice', 'sources': files('advice.c') + batch_common, 'suite': 'cli'},
  {'name': 'cli-batch', 'sources': files('batch.c') + batch_common, 'suite': 'cli'},
  {'name': 'cli-batch-budget', 'sources': files('batch_budget.c') + batch_common, 'suite': 'cli'},
  {'name': 'cli-batch-library', 'sources': files('batch_library.c') + batch_common, 'suite': 'cli'},
  {'name': 'cli-batch-samples', 'sources': files('batch_samples.c') + batch_common, 'suite': 'samples'},
  {'name': 'cli-batch-targets', 'sources': files('batch_targets.c') + batch_common, 'suite': 'cli'},
  {'name': 'cli-batch-safety', 'sources': files('batch_safety.c') + batch_common, 'suite': 'cli'},
  {'name': 'cli-convert', 'sources': files('convert.c'), 'suite': 'cli'},
  {'name': 'cli-gltf', 'sources': files('gltf.c') + batch_common, 'suite': 'cli'},
  {'name': 'cli-meaning', 'sources': files('meaning.c'), 'suite': 'cli'},
  {'name': 'cli-packing', 'sources': files('packing.c') + batch_common, 'suite': 'cli'},
  {'name': 'cli-reports', 'sources': files('reports.c'), 'suite': 'cli'},
]
