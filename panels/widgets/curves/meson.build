curve_sources = files(
  'curve-editor.c',
  'gradient-editor.c',
  'sketch.c',
  'track.c',
  'tracks.c',
)
