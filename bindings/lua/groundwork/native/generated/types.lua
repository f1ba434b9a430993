---@meta
-- Written by bindings/lua/generate.py from the public headers.

---@alias gw_status "ok"|"bad_input"|"bad_argument"|"file_error"|"over_limit"|"out_of_memory"|"cancelled"
---@alias gw_text_anchor "start"|"middle"|"end"
---@alias gw_verb "move"|"line"|"quadratic"|"cubic"|"arc"|"close"
---@alias gw_cap "butt"|"round"|"square"
---@alias gw_join "miter"|"miter_clip"|"round"|"bevel"
---@alias gw_fill_rule "nonzero"|"even_odd"
---@alias gw_operation "union"|"difference"|"intersection"
---@alias gw_value_type "null"|"bool"|"number"|"text"|"list"|"record"
---@alias gw_edge_kind "strip"|"convex"|"concave"
---@alias gw_body_type "static"|"kinematic"|"dynamic"
---@alias gw_joint_type "rod"|"hinge"|"rope"|"spring"|"weld"|"slider"|"wheel"
---@alias gw_node_type "chunk"|"body"|"entity"|"scenery"|"water"
---@alias gw_edit_op "carve"|"fill"|"paint"|"take"|"carve_bodies"|"stamp"
---@alias gw_move_kind "walk"|"drop"|"jump"
---@alias gw_platform_status "found"|"unreachable"|"start_blocked"|"start_in_air"|"out_of_memory"
---@alias gw_format "unknown"|"json"|"svg"|"png"|"glb"|"gwv"|"tscn"|"lua"
---@alias gw_setting_type "flag"|"number"|"count"|"interval"|"vector"|"points"|"text"|"material"|"drawing"|"record"|"choice"|"group"|"variant"|"list"|"model"|"heights"
---@alias gw_solid "default"|"shapes"|"outlines"|"painted"|"cells"|"auto"|"colors"|"alpha"|"dark"
---@alias gw_physics_shape_type "circle"|"polygon"|"chain"
---@alias gw_mechanism_event_type "body_moves"|"motor_changes"|"joint_breaks"|"sensor_pressed"|"sensor_released"|"body_resumes"
---@alias gw_route_status "found"|"start_blocked"|"goal_blocked"|"unreachable"|"out_of_memory"
---@alias gw_visibility_status "found"|"eye_blocked"|"bad_argument"|"out_of_memory"
---@alias gw_watch_event "nothing"|"loaded"|"failed"

---@class gw_vec2
---@field x number
---@field y number

---@class gw_bounds
---@field min gw_vec2
---@field max gw_vec2

---@class gw_vec3
---@field x number
---@field y number
---@field z number

---@class gw_box
---@field min gw_vec3
---@field max gw_vec3

---@class gw_color
---@field r integer
---@field g integer
---@field b integer
---@field a integer

---@class gw_bytes
---@field data any
---@field size integer

---@class gw_error
---@field status gw_status
---@field line integer
---@field text string

---@class gw_allocator
---@field resize function
---@field context any

---@class gw_reader
---@field read function
---@field release function
---@field context any

---@class gw_runner
---@field run function
---@field context any

---@class gw_observer
---@field opening function
---@field context any

---@class gw_lister
---@field list function
---@field context any

---@class gw_canceller
---@field cancelled function
---@field context any

---@class gw_limits
---@field folder? string
---@field file_bytes? integer
---@field unpacked_bytes? integer
---@field nesting? integer
---@field objects? integer
---@field dashes? integer
---@field vertices? integer
---@field crossings? integer
---@field pixels? integer
---@field cells? integer
---@field voxels? integer
---@field coordinate? integer
---@field megabytes? integer

---@class gw_host_extension
---@field lister? gw_lister
---@field canceller? gw_canceller

---@class gw_host
---@field allocator gw_allocator
---@field reader gw_reader
---@field runner gw_runner
---@field observer gw_observer
---@field threads integer
---@field limits gw_limits
---@field reserved any

---@class gw_art_vertex
---@field x number
---@field y number
---@field color string
---@field u number
---@field v number

---@class gw_art_mesh
---@field order integer
---@field layer string
---@field owner string
---@field body string
---@field parallax gw_vec2
---@field source string
---@field points number[]
---@field colors string[]
---@field uvs number[]
---@field triangles integer[]
---@field triangle_count integer
---@field pixel_uvs boolean
---@field transparent string

---@class gw_text_run
---@field order integer
---@field layer string
---@field owner string
---@field parallax gw_vec2
---@field text string
---@field font string
---@field size number
---@field weight integer
---@field italic boolean
---@field color string
---@field origin gw_vec2
---@field across gw_vec2
---@field down gw_vec2
---@field anchor gw_text_anchor
---@field continues boolean

---@class gw_step
---@field verb gw_verb
---@field to gw_vec2
---@field a gw_vec2
---@field b gw_vec2
---@field sweep number

---@alias gw_path gw_step[]

---@class gw_polyline
---@field points number[]
---@field closed boolean

---@alias gw_ring number[]

---@class gw_pen
---@field width number
---@field cap gw_cap
---@field join gw_join
---@field miter_limit number
---@field dashes number[]
---@field dash_offset number

---@class gw_shape
---@field rings gw_ring[]
---@field fill_rule gw_fill_rule
---@field operation gw_operation
---@field material integer

---@class gw_region
---@field rings gw_ring[]
---@field material integer
---@field triangles integer[]
---@field triangle_count integer

---@class gw_piece
---@field points number[]
---@field material integer

---@class gw_chain
---@field points number[]
---@field materials integer[]
---@field loop boolean
---@field two_sided boolean
---@field has_before boolean
---@field has_after boolean
---@field before gw_vec2
---@field after gw_vec2

---@alias gw_polylines gw_polyline[]

---@alias gw_regions gw_region[]

---@alias gw_triangles integer[]

---@alias gw_pieces gw_piece[]

---@alias gw_chains gw_chain[]

---@class gw_geometry_options
---@field tolerance? number
---@field pixels_per_meter? number
---@field host? gw_host

---@alias gw_properties gw_property[]

---@class gw_property
---@field key string
---@field type gw_value_type
---@field number number
---@field text string
---@field members gw_properties

---@class gw_edge_art
---@field kind gw_edge_kind
---@field min_slope number
---@field max_slope number
---@field facing integer
---@field texture string
---@field color string
---@field width number
---@field length number
---@field overhang number

---@class gw_material
---@field name string
---@field base integer
---@field color string
---@field texture string
---@field friction number
---@field restitution number
---@field density number
---@field drag number
---@field sticky boolean
---@field deadly boolean
---@field indestructible boolean
---@field properties table<string, any>
---@field texture_spans_level boolean
---@field edge_art gw_edge_art[]

---@class gw_circle
---@field center gw_vec2
---@field radius number

---@class gw_body_path
---@field points number[]
---@field start integer
---@field closed boolean
---@field speed number
---@field wait number

---@class gw_body
---@field id string
---@field name string
---@field type gw_body_type
---@field sensor boolean
---@field one_way boolean
---@field bullet boolean
---@field fixed_rotation boolean
---@field group integer
---@field category integer
---@field mask integer
---@field origin gw_vec2
---@field circle gw_circle
---@field regions gw_region[]
---@field pieces gw_piece[]
---@field chains gw_chain[]
---@field properties table<string, any>
---@field path gw_body_path
---@field targets string[]
---@field latch boolean

---@class gw_joint
---@field id string
---@field name string
---@field type gw_joint_type
---@field a integer
---@field b integer
---@field points number[]
---@field length number
---@field stiffness number
---@field damping number
---@field motor number
---@field min number
---@field max number
---@field has_motor boolean
---@field has_min boolean
---@field has_max boolean
---@field collide boolean
---@field properties table<string, any>
---@field axis gw_vec2
---@field break_force number
---@field strength number
---@field has_strength boolean

---@class gw_entity
---@field id string
---@field name string
---@field kind string
---@field layer string
---@field position gw_vec2
---@field angle number
---@field width number
---@field height number
---@field points number[]
---@field properties table<string, any>
---@field has_z boolean
---@field z number
---@field scale number
---@field normal gw_vec3
---@field closed boolean
---@field flip_x boolean
---@field flip_y boolean

---@class gw_crop
---@field x integer
---@field y integer
---@field width integer
---@field height integer

---@class gw_image
---@field id string
---@field name string
---@field layer string
---@field source string
---@field origin gw_vec2
---@field across gw_vec2
---@field down gw_vec2
---@field opacity number
---@field order integer
---@field crop gw_crop
---@field transparent string
---@field tint string
---@field parallax gw_vec2
---@field repeat_x boolean
---@field repeat_y boolean
---@field tile integer
---@field owner string
---@field properties table<string, any>
---@field body string

---@class gw_frame
---@field tile integer
---@field seconds number

---@class gw_tile
---@field tileset string
---@field number integer
---@field kind string
---@field source string
---@field crop gw_crop
---@field transparent string
---@field origin gw_vec2
---@field across gw_vec2
---@field down gw_vec2
---@field flip_x boolean
---@field flip_y boolean
---@field flip_diagonal boolean
---@field turn_120 boolean
---@field frames gw_frame[]
---@field properties table<string, any>

---@class gw_tile_block
---@field column integer
---@field row integer
---@field width integer
---@field height integer
---@field cells integer[]

---@class gw_tile_layer
---@field id string
---@field name string
---@field order integer
---@field origin gw_vec2
---@field across gw_vec2
---@field down gw_vec2
---@field odd_column gw_vec2
---@field odd_row gw_vec2
---@field leftwards boolean
---@field upwards boolean
---@field blocks gw_tile_block[]
---@field opacity number
---@field tint string
---@field parallax gw_vec2
---@field properties table<string, any>

---@class gw_problem
---@field text string
---@field file string
---@field line integer
---@field object string
---@field message string
---@field located boolean
---@field position gw_vec2

---@class gw_level
---@field bounds gw_bounds
---@field pixels_per_meter number
---@field grid number
---@field tolerance number
---@field materials gw_material[]
---@field bodies gw_body[]
---@field joints gw_joint[]
---@field entities gw_entity[]
---@field images gw_image[]
---@field warnings gw_problem[]
---@field notes string[]
---@field files string[]
---@field tile_layers gw_tile_layer[]
---@field tiles gw_tile[]
---@field properties table<string, any>
---@field background string
---@field solid_tile_count integer
---@field volume gw_volume
---@field art_meshes gw_art_mesh[]
---@field text_runs gw_text_run[]
---@field asset_folder string
---@field parallax_origin gw_vec2
---@field navigation gw_navigation_mesh

---@class gw_uv
---@field u number
---@field v number

---@class gw_mesh_material
---@field name string
---@field color string
---@field texture string
---@field texture_spans_level boolean

---@class gw_primitive
---@field material integer
---@field positions number[]
---@field normals number[]
---@field uvs number[]
---@field colors number[]
---@field indices integer[]
---@field triangle_count integer

---@class gw_node
---@field type gw_node_type
---@field name string
---@field source integer
---@field position gw_vec3
---@field angle number
---@field axis gw_vec3
---@field bounds gw_box
---@field primitives gw_primitive[]

---@class gw_mesh
---@field materials gw_mesh_material[]
---@field nodes gw_node[]
---@field vertex_count integer
---@field triangle_count integer
---@field warnings gw_problem[]
---@field lit boolean

---@class gw_mesh_options
---@field depth? number
---@field bevel? number
---@field chunk? number
---@field tolerance? number
---@field max_triangles? integer
---@field light? boolean
---@field sun? gw_vec3
---@field host? gw_host
---@field assets? gw_assets
---@field smooth? boolean
---@field padding? integer
---@field smooth_borders? boolean

---@class gw_model
---@field name string
---@field materials gw_mesh_material[]
---@field primitives gw_primitive[]

---@class gw_texture
---@field name string
---@field content string

---@class gw_assets
---@field models gw_model[]
---@field textures gw_texture[]
---@field warnings gw_problem[]
---@field files string[]

---@class gw_edit
---@field op gw_edit_op
---@field dimensions integer
---@field coordinates number[]
---@field point_count integer
---@field radius number
---@field material string
---@field file string
---@field line integer

---@class gw_edit_log
---@field edits gw_edit[]
---@field warnings gw_problem[]

---@class gw_terrain

---@class gw_terrain_options
---@field chunk_size? number
---@field tolerance? number
---@field speck_size? number
---@field host? gw_host

---@class gw_terrain_chunk
---@field id integer
---@field column integer
---@field row integer
---@field bounds gw_bounds
---@field regions gw_region[]
---@field pieces gw_piece[]
---@field chains gw_chain[]

---@class gw_art_chunk
---@field id integer
---@field bounds gw_bounds
---@field meshes gw_art_mesh[]

---@class gw_broken_tile
---@field layer integer
---@field column integer
---@field row integer

---@class gw_brush
---@field points number[]
---@field radius number

---@class gw_chunk_change
---@field id integer
---@field went gw_terrain_chunk
---@field came gw_terrain_chunk
---@field solid_changed boolean
---@field chains_changed boolean

---@class gw_loose_ground
---@field inside gw_vec2
---@field bounds gw_bounds
---@field area number

---@class gw_edit_report
---@field changes gw_chunk_change[]
---@field loose gw_loose_ground[]
---@field body gw_body
---@field art_changes integer[]
---@field broken_tiles gw_broken_tile[]
---@field body_art gw_art_mesh[]
---@field body_changes gw_body_change[]
---@field joint_changes integer[]
---@field restored_tiles gw_broken_tile[]
---@field changed_pixels gw_bounds

---@class gw_ball_calm
---@field place gw_vec2
---@field seconds number
---@field support integer

---@class gw_ball
---@field position? gw_vec2
---@field velocity? gw_vec2
---@field angle? number
---@field spin? number
---@field radius? number
---@field gravity? gw_vec2
---@field restitution? number
---@field rolling_resistance? number
---@field air_drag? number
---@field material? integer
---@field normal? gw_vec2
---@field impact? number
---@field resting? boolean
---@field stuck? boolean
---@field dead? boolean
---@field calm? gw_ball_calm

---@class gw_hit
---@field point gw_vec2
---@field normal gw_vec2
---@field center gw_vec2
---@field depth number
---@field fraction number
---@field material integer

---@class gw_pose
---@field position gw_vec2
---@field angle number

---@class gw_terrain_body
---@field index integer
---@field source integer
---@field body gw_body
---@field art gw_art_mesh[]

---@class gw_body_change
---@field index integer
---@field parent integer
---@field went gw_terrain_body
---@field came gw_terrain_body

---@class gw_volume

---@class gw_volume_options
---@field smooth? boolean
---@field host? gw_host
---@field smooth_borders? boolean
---@field occlusion? boolean

---@class gw_volume_hit
---@field point gw_vec3
---@field normal gw_vec3
---@field depth number
---@field fraction number
---@field material integer

---@class gw_capsule
---@field from gw_vec3
---@field to gw_vec3
---@field radius number

---@class gw_volume_report
---@field voxel_count integer
---@field fallen gw_entity[]
---@field restored gw_entity[]
---@field loose gw_loose_island[]
---@field island gw_island

---@class gw_volume_vertex
---@field position gw_vec3
---@field normal integer[]
---@field material integer

---@class gw_volume_chunk
---@field id integer
---@field bounds gw_box
---@field vertices string
---@field vertex_count integer
---@field indices string
---@field triangle_count integer
---@field vertex_capacity integer
---@field triangle_capacity integer
---@field occlusion string
---@field lod integer

---@class gw_range
---@field first integer
---@field count integer

---@class gw_volume_upload
---@field chunk gw_volume_chunk
---@field vertices gw_range[]
---@field indices gw_range[]

---@alias gw_volume_uploads gw_volume_upload[]

---@class gw_character_options
---@field radius? number
---@field height? number
---@field step_height? number
---@field max_slope? number
---@field snap_distance? number

---@class gw_character
---@field position gw_vec3
---@field velocity gw_vec3
---@field ground_normal gw_vec3
---@field water_depth number
---@field ground_material integer
---@field on_ground boolean
---@field on_wall boolean
---@field on_ceiling boolean
---@field was_buried boolean

---@class gw_chunk_collider
---@field id integer
---@field points number[]
---@field indices integer[]
---@field materials integer[]

---@alias gw_changed_chunks integer[]

---@alias gw_draw_list gw_art_mesh[]

---@class gw_draw_options
---@field view? gw_bounds
---@field seconds? number
---@field generated? boolean
---@field host? gw_host

---@class gw_platform_graph

---@class gw_agent_options
---@field width? number
---@field height? number
---@field corner_radius? number
---@field max_slope? number
---@field step_height? number
---@field speed? number
---@field jump_height? number
---@field gravity? number
---@field max_drop? number
---@field margin? number
---@field time_step? number
---@field ignores_deadly? boolean
---@field host? gw_host

---@class gw_move
---@field kind gw_move_kind
---@field from gw_vec2
---@field to gw_vec2
---@field velocity gw_vec2
---@field seconds number

---@class gw_platform_map
---@field surfaces gw_polyline[]
---@field links gw_move[]
---@field gravity number

---@class gw_platform_pathfinder

---@class gw_platform_route
---@field status gw_platform_status
---@field moves gw_move[]
---@field seconds number

---@class gw_steering
---@field move gw_move
---@field status gw_platform_status
---@field in_flight boolean
---@field elapsed number
---@field revision integer

---@class gw_export_options
---@field y_up? boolean
---@field picture_size? integer
---@field host? gw_host
---@field assets? gw_assets
---@field godot? integer
---@field padding? integer
---@field art? boolean
---@field godot_scenes? string[]
---@field platform_map? gw_platform_map
---@field occluders? boolean
---@field godot_addon? boolean

---@class gw_godot_scene
---@field content string
---@field warnings gw_problem[]
---@field needs_addon boolean

---@class gw_quat
---@field x number
---@field y number
---@field z number
---@field w number

---@class gw_loose_island
---@field inside gw_vec3
---@field bounds gw_box
---@field voxel_count integer

---@class gw_hull
---@field points number[]
---@field indices integer[]
---@field triangle_count integer

---@class gw_island
---@field center gw_vec3
---@field voxel_count integer
---@field mass number
---@field inertia gw_vec3
---@field inertia_products gw_vec3
---@field principal_inertia gw_vec3
---@field principal_rotation gw_quat
---@field mesh gw_volume_chunk
---@field hulls gw_hull[]
---@field voxels string

---@class gw_recipe_cache

---@class gw_recipe_options
---@field has_seed? boolean
---@field seed? integer
---@field cache? gw_recipe_cache
---@field progress? function
---@field context? any

---@class gw_setting
---@field name string
---@field type gw_setting_type
---@field help string
---@field fallback string
---@field least number
---@field most number
---@field usual_least number
---@field usual_most number
---@field members gw_setting[]

---@class gw_load_options
---@field solid? gw_solid
---@field layers? string[]
---@field rules? string[]
---@field materials? string
---@field scale? number
---@field tolerance? number
---@field pixels_per_meter? number
---@field no_tags? boolean
---@field invert? boolean
---@field triangles? boolean
---@field art? boolean
---@field host? gw_host
---@field round? number
---@field roughen? number
---@field seed? integer
---@field edits? string
---@field recipe? gw_recipe_options
---@field generated_art? boolean
---@field art_tolerance? number
---@field feather? number
---@field max_art_triangles? integer
---@field frame? string
---@field each_frame? boolean
---@field level? string
---@field navigation? number

---@class gw_material_map
---@field bytes string
---@field width integer
---@field height integer
---@field origin gw_vec2
---@field pixel_size number

---@class gw_physics_options
---@field position? gw_vec2
---@field angle? number
---@field scale? number
---@field units_per_meter? number
---@field y_down? boolean
---@field mirror? boolean
---@field pieces? boolean
---@field terrain? gw_terrain
---@field host? gw_host

---@class gw_shape_source
---@field placed any
---@field body integer
---@field material integer
---@field one_way boolean

---@class gw_physics_shape
---@field type gw_physics_shape_type
---@field points number[]
---@field material integer
---@field friction number
---@field restitution number
---@field density number
---@field radius number
---@field before gw_vec2
---@field after gw_vec2
---@field has_before boolean
---@field has_after boolean
---@field two_sided boolean

---@class gw_physics_body
---@field index integer
---@field chunk integer
---@field type gw_body_type
---@field sensor boolean
---@field one_way boolean
---@field bullet boolean
---@field fixed_rotation boolean
---@field too_far boolean
---@field group integer
---@field category integer
---@field mask integer
---@field origin gw_vec2
---@field position gw_vec2
---@field angle number
---@field mass number
---@field inertia number
---@field center gw_vec2
---@field shapes gw_physics_shape[]
---@field source integer
---@field gone boolean
---@field parent integer

---@class gw_physics_joint
---@field index integer
---@field type gw_joint_type
---@field base integer
---@field mover integer
---@field on_base gw_vec2
---@field on_mover gw_vec2
---@field axis gw_vec2
---@field length number
---@field collide boolean
---@field has_limits boolean
---@field has_motor boolean
---@field min number
---@field max number
---@field stiffness number
---@field damping number
---@field hertz number
---@field damping_ratio number
---@field motor_speed number
---@field motor_strength number
---@field motor_unit number
---@field break_force number
---@field gone boolean

---@class gw_physics_path
---@field body integer
---@field points number[]
---@field start integer
---@field closed boolean
---@field speed number
---@field wait number

---@class gw_physics_trigger
---@field sensor integer
---@field path integer
---@field joint integer
---@field motor_speed number
---@field latch boolean

---@class gw_physics
---@field bodies gw_physics_body[]
---@field joints gw_physics_joint[]
---@field chunks gw_physics_body[]
---@field paths gw_physics_path[]
---@field triggers gw_physics_trigger[]
---@field meter number
---@field scale number
---@field up gw_vec2

---@class gw_mechanisms

---@class gw_mechanism_event
---@field type gw_mechanism_event_type
---@field index integer
---@field earlier integer
---@field speed number
---@field position gw_vec2

---@alias gw_mechanism_events gw_mechanism_event[]

---@class gw_navigation

---@class gw_navigation_options
---@field tolerance? number
---@field tile_size? number
---@field host? gw_host

---@class gw_navigation_polygon
---@field points number[]
---@field neighbors integer[]

---@class gw_navigation_mesh
---@field radius number
---@field polygons gw_navigation_polygon[]

---@class gw_pathfinder

---@class gw_route
---@field status gw_route_status
---@field points number[]
---@field length number

---@class gw_terrain_snapshot

---@class gw_volume_snapshot

---@class gw_occluders

---@class gw_occluder_options
---@field transparent? string[]
---@field host? gw_host

---@class gw_viewer

---@class gw_visibility
---@field status gw_visibility_status
---@field eye gw_vec2
---@field points number[]

---@class gw_watcher

---@class gw_water
---@field bounds gw_box
---@field material integer
---@field color string

---@class gw_water_column
---@field surface number
---@field bottom number
---@field material integer
