const LITERAL = 1;

export class CommandTree {
  /** As they were sent. */
  nodes = [];
  #root;

  on = {
    declare_commands: ({ nodes, rootIndex }) => {
      this.nodes = nodes;
      this.#root = nodes[rootIndex];
    },
  };

  /** The names of the top-level commands. */
  get names() {
    return this.#children(this.#root).map((node) => node.extraNodeData.name);
  }

  /** The node at a path of node names, as `{ executable, parser, suggestions, children }`. */
  find(...path) {
    const step = (node, name) => this.#children(node).find((child) => child.extraNodeData.name === name);
    const node = path.reduce(step, this.#root);
    return (
      node && {
        executable: node.flags.has_command === 1,
        parser: node.extraNodeData?.parser,
        suggestions: node.extraNodeData?.suggestionType,
        children: this.#children(node).map((child) => child.extraNodeData.name),
      }
    );
  }

  /** The name of the argument that a client would sign, taking each earlier argument to be one word. */
  signedArgument(command) {
    let node = this.#root;
    for (const word of command.split(' ')) {
      const children = this.#children(node);
      const isLiteral = (child) => child.flags.command_node_type === LITERAL;
      node =
        children.find((child) => isLiteral(child) && child.extraNodeData.name === word) ??
        children.find((child) => !isLiteral(child));
      if (node?.extraNodeData.parser === 'minecraft:message') return node.extraNodeData.name;
    }
    return undefined;
  }

  #children(node) {
    const target = node?.flags.has_redirect_node ? this.nodes[node.redirectNode] : node;
    return target?.children.map((index) => this.nodes[index]) ?? [];
  }
}
