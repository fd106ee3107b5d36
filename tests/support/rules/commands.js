const [ROOT, ARGUMENT] = [0, 2];

export function commandRules({ report }) {
  return {
    declare_commands(tree) {
      const problem = treeProblem(tree);
      if (problem) report('command-tree', problem);
    },
  };
}

function treeProblem({ nodes, rootIndex }) {
  if (nodes[rootIndex]?.flags.command_node_type !== ROOT) return `node ${rootIndex} is not a root`;
  const redirects = (node) => (node.flags.has_redirect_node ? [node.redirectNode] : []);
  for (const [index, node] of nodes.entries()) {
    const missing = [...node.children, ...redirects(node)].find((target) => !nodes[target]);
    if (missing !== undefined) return `node ${index} points at node ${missing}, which does not exist`;
    if (node.flags.command_node_type === ARGUMENT && typeof node.extraNodeData.parser !== 'string') {
      return `node ${index} has the unknown argument type ${node.extraNodeData.parser}`;
    }
  }
  if (hasCycle(nodes, redirects)) return 'the redirects form a cycle';
  if (hasCycle(nodes, (node) => node.children)) return 'the children form a cycle';
  return undefined;
}

function hasCycle(nodes, dependencies) {
  const unresolved = new Set(nodes.keys());
  for (let before = Infinity; unresolved.size < before;) {
    before = unresolved.size;
    for (const index of unresolved) {
      if (!dependencies(nodes[index]).some((other) => unresolved.has(other))) unresolved.delete(index);
    }
  }
  return unresolved.size > 0;
}
