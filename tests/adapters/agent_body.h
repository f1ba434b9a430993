// An agent's body in a real engine, among a level's static bodies. Each engine has a file that
// defines these. All is in level space.
#pragma once

#include <groundwork/platformer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct agent_body agent_body;

// None of the agent's measures may be left at -1.
agent_body *open_agent_body(const gw_level *level, const gw_agent_options *agent);
void close_agent_body(agent_body *body);

void put_feet(agent_body *body, gw_vec2 feet);
gw_vec2 feet_of(const agent_body *body);
gw_vec2 velocity_of(const agent_body *body);

// Gives it the velocity, and runs one step of the engine.
void step_with(agent_body *body, gw_vec2 velocity, double seconds);

#ifdef __cplusplus
}
#endif
