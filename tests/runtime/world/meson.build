windowless_tests += {
  'world-levels': {
    'sources': files('built.c', 'fades.c', 'following.c', 'games.c', 'hosts.c', 'layouts.c', 'levels.c', 'linked.c',
      'outdoors.c', 'streamed.c'),
    'needs': [embedding, link, pack_writing, dependency('json-glib-1.0', include_type: 'system')],
  },
}
