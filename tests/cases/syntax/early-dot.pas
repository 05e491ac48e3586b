procedure greet;
begin
  writeln('hello');
end.
begin
  greet;
end.
