procedure greet;
begin
  writeln('hello');

begin
  greet;
end.
