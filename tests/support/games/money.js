/** Resolves to what the pickaxe says that an account has. */
export async function balance(client, name = client.name) {
  const seen = client.view.chat.length;
  client.command(`balance ${name}`);
  const pattern = new RegExp(`^${name}: \\$([\\d,]+) and ([\\d,]+) token`);
  const answer = ({ chat }) => chat.slice(seen).findLast((line) => pattern.test(line));
  const [, ...sums] = pattern.exec(await client.until(answer, `the balance of ${name}`));
  const [money, tokens] = sums.map((sum) => Number(sum.replaceAll(',', '')));
  return { money, tokens };
}

export async function money(client, name) {
  return (await balance(client, name)).money;
}

/** `admin` sets a balance, and it is stored when this resolves. */
export async function setBalance(admin, name, amount, currency = 'money') {
  admin.command(`pickaxe admin balance ${name} ${currency} ${amount}`);
  await admin.untilChat(new RegExp(`${name}.* now `));
}
