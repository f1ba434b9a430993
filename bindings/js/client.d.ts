// With "groundwork/client" among a project's `types`, TypeScript knows what the Vite plug-in gives.
declare module "*?level" {
  const level: import("groundwork/runtime").Level;
  export default level;
}

declare module "*&level" {
  const level: import("groundwork/runtime").Level;
  export default level;
}
