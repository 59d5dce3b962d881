# The particle benchmark's effect on Godot 3's CPUParticles. Prints the median nanoseconds for each particle in a frame.
extends SceneTree

const COUNT = 100000
const SKIPPED_FRAMES = 130
const TIMED_FRAMES = 200
const TIMES = [0.0, 0.33, 0.67, 1.0]

var stamps = []


func _initialize():
	var ramp = Gradient.new()
	ramp.offsets = PoolRealArray(TIMES)
	ramp.colors = PoolColorArray([Color(1, 1, 0.8, 1), Color(1, 0.6, 0.1, 1), Color(0.8, 0.1, 0, 0.6), Color(0.2, 0.2, 0.2, 0)])
	var scales = Curve.new()
	for i in 4:
		scales.add_point(Vector2(TIMES[i], [0.2, 1.0, 0.8, 0.0][i]))

	var particles = CPUParticles.new()
	particles.mesh = QuadMesh.new()
	particles.amount = COUNT
	particles.lifetime = 2
	particles.direction = Vector3(0, 1, 0)
	particles.spread = 25
	particles.initial_velocity = 5
	particles.gravity = Vector3(0, -9.8, 0)
	particles.damping = 1
	particles.scale_amount = 0.1
	particles.scale_amount_curve = scales
	particles.color_ramp = ramp
	particles.emitting = true
	root.add_child(particles)


func _idle(_delta):
	stamps.append(OS.get_ticks_usec())
	if stamps.size() <= SKIPPED_FRAMES + TIMED_FRAMES:
		return false
	var gaps = []
	for i in range(SKIPPED_FRAMES, SKIPPED_FRAMES + TIMED_FRAMES):
		gaps.append(stamps[i + 1] - stamps[i])
	gaps.sort()
	print("nanoseconds ", gaps[TIMED_FRAMES / 2] * 1000.0 / COUNT)
	quit()
