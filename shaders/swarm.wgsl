// uses: camera forces
@compute @workgroup_size(SWARM_THREADS)
fn compute() {
}
