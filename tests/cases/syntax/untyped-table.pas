program demo;
const dx = (1, 2, 2, 1);
begin
  writeln(dx[1]);
end.
