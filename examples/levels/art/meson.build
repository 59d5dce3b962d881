# The models and images are remade by tools/make-example-models.
foreach name : [
  'arch.glb', 'balustrade.glb', 'bed.glb', 'chest.glb', 'cypress.glb', 'fountain.glb', 'gate.glb', 'house.glb',
  'stairs.glb', 'stall.glb', 'torch.glb', 'tower.glb', 'tree.glb', 'wall.glb', 'paving.png', 'roof.png', 'stone.png',
  'paving.material.xml', 'stone.material.xml', 'flame.particles.xml', 'fountain.particles.xml',
  'glass-amber.material.xml', 'glass-clear.material.xml', 'glass-frosted.material.xml', 'glass-hammered.material.xml',
  'pool-tiles.material.xml', 'blue-paving.material.xml', 'dark-marble.material.xml', 'baked-cobbles.material.xml',
  'jade.material.xml', 'limewash.material.xml', 'terracotta.material.xml', 'wrought-iron.material.xml',
  'pearl.material.xml', 'wet-floor.material.xml', 'spiral-arm.level.xml',
  'barrel.glb', 'golem.glb', 'golem.actor.xml',
]
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'examples/levels/art')
endforeach
foreach tone : ['fair', 'light', 'tan', 'brown', 'dark']
  stock_data += fs.copyfile('skin-' + tone + '.actor.xml', install: true, install_dir: shipped_folder / 'examples/levels/art')
endforeach
stock_data += fs.copyfile('slate.material.xml', install: true, install_dir: shipped_folder / 'examples/levels/art')
