windowless_tests += {
  'link': {'sources': files('ends.c', 'feed.c', 'main.c', 'protocol.c', 'sockets.c', 'trees.c'), 'needs': [level_editing, link_feed]},
}
