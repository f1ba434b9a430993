import groundwork from "groundwork/vite";

export default { plugins: [groundwork()] };
