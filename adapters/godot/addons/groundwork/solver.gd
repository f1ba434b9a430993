extends RefCounted
## Sequential impulses, after Erin Catto's "Iterative Dynamics with Temporal Coherence".
##
## A script cannot take part in Godot's own solver, so this one runs just before it, on the
## velocities that gravity is about to give. It solves the contacts of the jointed bodies too, so
## that a rope feels its load and a motor the road, but applies only the joints' impulses. Godot
## then finds much the same contact impulses for itself.
##
## Godot takes the lesser of two frictions, where Box2D takes their geometric mean. Jointed bodies
## are given the difference, so that a tyre grips as it does in other engines.

## The share of a position error that one step removes.
const BAUMGARTE: float = 0.3
const CONTACTS_PER_BODY: int = 8
## Contacts are followed through a pile until this many bodies have been added to the jointed ones.
const MOST_TOUCHED_BODIES: int = 32


## A body's motion during one step.
class BodyState:
	var rid: RID
	var state: PhysicsDirectBodyState2D
	var inverse_mass: float = 0.0
	var inverse_inertia: float = 0.0
	var center: Vector2
	var velocity: Vector2
	var spin: float
	var has_contacts: bool = false

	func _init(of: RID, step: float) -> void:
		rid = of
		state = PhysicsServer2D.body_get_direct_state(rid)
		center = state.transform.origin + state.center_of_mass
		velocity = state.linear_velocity
		spin = state.angular_velocity
		if PhysicsServer2D.body_get_mode(rid) >= PhysicsServer2D.BODY_MODE_RIGID:
			inverse_mass = state.inverse_mass
			inverse_inertia = state.inverse_inertia
			velocity += state.total_gravity * step


## One row of the Jacobian: the speed of `b` against `a` in one direction, or about one axis.
## Its impulse is kept from step to step, for warm starting.
class JacobianRow:
	var a: BodyState
	var b: BodyState
	var direction: Vector2
	var arm_a: float
	var arm_b: float
	var bias: float
	var softness: float
	var least: float
	var most: float
	var mass: float
	var impulse: float = 0.0
	## A friction row is bounded by `friction` times the impulse of this one.
	var normal: JacobianRow
	var friction: float
	## The part of that friction which Godot supplies.
	var engine_friction: float

	## The offsets lead from each body's centre of mass to the point that is pushed.
	func along(way: Vector2, offset_a: Vector2, offset_b: Vector2) -> JacobianRow:
		direction = way
		arm_a = offset_a.cross(way)
		arm_b = offset_b.cross(way)
		return self

	func turning(sense: float) -> JacobianRow:
		direction = Vector2.ZERO
		arm_a = sense
		arm_b = sense
		return self

	func hold(error: float, step: float) -> void:
		_aim(BAUMGARTE * error / step, 0.0, -INF, INF)

	## Lets the gap close, and no more.
	func limit(gap: float, step: float) -> void:
		_aim((gap if gap > 0.0 else BAUMGARTE * gap) / step, 0.0, 0.0, INF)

	## An implicit spring, which is stable however stiff it is.
	func spring(error: float, stiffness: float, damping: float, step: float) -> void:
		var resistance: float = damping + step * stiffness
		_aim(error * stiffness / resistance, 1.0 / (step * resistance), -INF, INF)

	func drive(speed: float, most_impulse: float) -> void:
		_aim(-speed, 0.0, -most_impulse, most_impulse)

	func push(amount: float) -> void:
		a.velocity -= direction * (amount * a.inverse_mass)
		a.spin -= arm_a * amount * a.inverse_inertia
		b.velocity += direction * (amount * b.inverse_mass)
		b.spin += arm_b * amount * b.inverse_inertia

	func solve() -> void:
		if normal != null:
			most = friction * normal.impulse
			least = -most
		var speed: float = direction.dot(b.velocity - a.velocity) + arm_b * b.spin - arm_a * a.spin
		var total: float = clampf(impulse - mass * (speed + bias + softness * impulse), least, most)
		if total != impulse:
			push(total - impulse)
			impulse = total

	func _aim(new_bias: float, new_softness: float, new_least: float, new_most: float) -> void:
		bias = new_bias
		softness = new_softness
		least = new_least
		most = new_most
		var give: float = direction.length_squared() * (a.inverse_mass + b.inverse_mass)
		give += arm_a * arm_a * a.inverse_inertia + arm_b * arm_b * b.inverse_inertia
		mass = 1.0 / (give + softness) if give > 0.0 else 0.0
		impulse = clampf(impulse, least, most) if give > 0.0 else 0.0


var step: float = 0.0

var _bodies: Array[BodyState] = []
var _body_of_rid: Dictionary = {}
var _rows: Array[JacobianRow] = []
var _row_of_key: Dictionary = {}
var _earlier_rows: Dictionary = {}


func begin(seconds: float) -> void:
	step = seconds
	_bodies.clear()
	_body_of_rid.clear()
	_rows.clear()
	_earlier_rows = _row_of_key
	_row_of_key = {}


func body_of(rid: RID) -> BodyState:
	if not _body_of_rid.has(rid):
		_bodies.append(BodyState.new(rid, step))
		_body_of_rid[rid] = _bodies[-1]
	return _body_of_rid[rid]


## Adds a row, which starts from the impulse that the row of that key had in the step before.
func add_row(key: Array, a: BodyState, b: BodyState) -> JacobianRow:
	var row: JacobianRow = _earlier_rows[key] if _earlier_rows.has(key) else JacobianRow.new()
	row.a = a
	row.b = b
	_row_of_key[key] = row
	_rows.append(row)
	return row


## Solves the rows that were added, and gives their impulses to Godot's bodies.
func finish(iterations: int) -> void:
	var joint_row_count: int = _rows.size()
	var jointed_count: int = _bodies.size()
	var next: int = 0
	while next < mini(_bodies.size(), jointed_count + MOST_TOUCHED_BODIES):
		if _bodies[next].inverse_mass > 0.0:
			_add_contacts(_bodies[next], next < jointed_count)
		next += 1
	for row: JacobianRow in _rows:
		row.push(row.impulse)
	for _iteration: int in iterations:
		for row: JacobianRow in _rows:
			row.solve()
	for i: int in _rows.size():
		var row: JacobianRow = _rows[i]
		var impulse: float = row.impulse if i < joint_row_count else 0.0
		if row.normal != null:
			var supplied: float = row.engine_friction * row.normal.impulse
			impulse = row.impulse - clampf(row.impulse, -supplied, supplied)
		if impulse != 0.0:
			_apply(row.a, -row.direction * impulse, -row.arm_a * impulse)
			_apply(row.b, row.direction * impulse, row.arm_b * impulse)


func _apply(body: BodyState, linear: Vector2, angular: float) -> void:
	if body.inverse_mass > 0.0:
		body.state.apply_central_impulse(linear)
		body.state.apply_torque_impulse(angular)


# Godot found these contacts before it last moved the bodies, so they are measured from where the
# bodies were then.
func _add_contacts(body: BodyState, is_jointed: bool) -> void:
	if PhysicsServer2D.body_get_max_contacts_reported(body.rid) < CONTACTS_PER_BODY:
		PhysicsServer2D.body_set_max_contacts_reported(body.rid, CONTACTS_PER_BODY)
		return
	var state: PhysicsDirectBodyState2D = body.state
	for i: int in state.get_contact_count():
		if not _is_in_world(state.get_contact_collider_object(i)):
			continue
		var other: BodyState = body_of(state.get_contact_collider(i))
		if other.has_contacts:
			continue
		var point: Vector2 = state.get_contact_local_position(i)
		var way: Vector2 = state.get_contact_local_normal(i)
		var moved_a: Vector2 = other.state.linear_velocity * step
		var moved_b: Vector2 = state.linear_velocity * step
		if way.dot(point - state.get_contact_collider_position(i) + moved_b - moved_a) > 0.0:
			continue
		var offset_a: Vector2 = point - other.center + moved_a
		var offset_b: Vector2 = point - body.center + moved_b
		var normal: JacobianRow = add_row([body.rid, other.rid, i, 0], other, body)
		normal.along(way, offset_a, offset_b).limit(0.0, step)
		var tangent: JacobianRow = add_row([body.rid, other.rid, i, 1], other, body)
		tangent.normal = normal
		var lesser: float = minf(_friction_of(body), _friction_of(other))  # negative if `rough`
		tangent.engine_friction = absf(lesser)
		tangent.friction = absf(lesser)
		if is_jointed and lesser > 0.0:
			tangent.friction = sqrt(_friction_of(body) * _friction_of(other))
		tangent.along(way.orthogonal(), offset_a, offset_b)
		tangent.drive(0.0, tangent.friction * normal.impulse)
	body.has_contacts = true


func _is_in_world(collider: Object) -> bool:
	var node: Node = collider as Node
	return node != null and node.is_inside_tree() and node.can_process()


func _friction_of(body: BodyState) -> float:
	return PhysicsServer2D.body_get_param(body.rid, PhysicsServer2D.BODY_PARAM_FRICTION)
