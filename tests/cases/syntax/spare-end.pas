procedure greet;
begin
  writeln('hello');
  end;
end;
begin
  greet;
end.
