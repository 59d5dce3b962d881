windowless_tests += {
  'hosts': {'sources': files('actors.c', 'frames.c', 'host.c', 'state.c', 'texts.c'), 'needs': [embedding, epoxy, link]},
}
