recast_peer = declare_dependency(
  link_with: static_library('recast-peer', 'peer.cpp', dependencies: [base, recast]),
  dependencies: recast)

windowless_tests += {
  'navigation': {
    'sources': files('bake.c', 'cover.c', 'files.c', 'ground.c', 'paths.c', 'stored.c', 'terrain.c', 'why.c'),
    'needs': [navigation_editing, recast_peer],
  },
}
