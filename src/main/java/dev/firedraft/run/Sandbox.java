package dev.firedraft.run;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.written.RunningRules;
import dev.firedraft.emulator.Caller;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.generate.rules.GeneratedRules;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.SampleData;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Demand;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.oracle.Way;
import dev.firedraft.verify.oracle.WrittenOracle;
import dev.firedraft.verify.pattern.Actors;
import dev.firedraft.verify.pattern.CallPlanner;
import dev.firedraft.verify.pattern.Effort;
import dev.firedraft.verify.pattern.PatternCall;
import dev.firedraft.verify.project.Attempts;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A model's sample data and rules, to run patterns and try requests on. It keeps no changes: each call is told what the database holds. */
public final class Sandbox {
    private final Analysis analysis;
    private final GeneratedRules rules;
    private final Oracle oracle;
    private final SampleData sample;

    public Sandbox(Analysis analysis, GeneratedRules rules) {
        this.analysis = analysis;
        this.rules = rules;
        oracle = new Oracle(
                new DocumentGenerator(new DocumentSchema(analysis.schema(), analysis.values())),
                new WrittenOracle(new RunningRules(analysis.policy(), rules)));
        sample = SampleData.of(oracle.generator());
    }

    public static Sandbox of(Model model) {
        Analysis analysis = Analysis.of(model, "");
        return new Sandbox(analysis, RulesGenerator.generate(analysis.policy()));
    }

    public Model model() {
        return analysis.model();
    }

    public DocumentSchema schema() {
        return oracle.schema();
    }

    public SampleData sample() {
        return sample;
    }

    public String rulesText() {
        return rules.text();
    }

    /** The sample users, a user for each role and for each set of claims that a pattern has, and one who is signed out. */
    public List<Persona> personas() {
        return Stream.of(
                        Lists.append(sample.users(), Persona.NEWCOMER).stream()
                                .map(uid -> new Persona(Actor.Plain.USER, uid)),
                        model().roles().stream().map(role -> Persona.inRole(role.name())),
                        Lists.ofType(Lists.map(model().patterns(), AccessPattern::actor), Actor.WithClaims.class)
                                .stream()
                                .map(actor -> new Persona(actor, Persona.NEWCOMER)),
                        Stream.of(Persona.SIGNED_OUT))
                .flatMap(some -> some)
                .distinct()
                .toList();
    }

    /**
     * Empty where the model has no such pattern.
     *
     * @param parameters those that are left out are chosen so that the call finds something
     */
    public synchronized Optional<Run> run(
            String pattern, Persona persona, Map<String, Datum> parameters, Dataset data) {
        return analysis.pattern(pattern).map(estimate -> {
            List<Planned> best = plans(estimate.pattern(), persona, parameters, data);
            Function<Planned, Run> played =
                    planned -> new Playback(oracle, estimate, data).of(planned.client(), planned.call());
            return best.stream()
                    .map(played)
                    .filter(run -> run.refusal().isEmpty())
                    .findFirst()
                    .orElseGet(() -> played.apply(best.get(0)));
        });
    }

    /** The request that an honest app of this caller would send, to start from; empty where the sample data has no values for one. */
    public synchronized Optional<Request> suggest(
            Persona persona, Operation operation, PathTemplate documents, Dataset data) {
        Step step = switch (operation) {
            case GET -> Step.Get.of(documents);
            case LIST -> Step.Query.of(documents.collection());
            case CREATE -> Step.Write.of(Step.WriteKind.CREATE, documents);
            case UPDATE -> Step.Write.of(Step.WriteKind.UPDATE, documents);
            case DELETE -> Step.Write.of(Step.WriteKind.DELETE, documents);
        };
        AccessPattern pattern = AccessPattern.named("").withSteps(List.of(step));
        return plans(pattern, persona, Map.of(), data).get(0).call().lines().stream()
                .findFirst()
                .map(PatternCall.Line::request);
    }

    /** A write goes with the counters and the claims that an app must send beside it. */
    public synchronized Judgement judge(Persona persona, Request request, Dataset data) {
        Client client = clientsOf(persona, data).get(0);
        Dataset ready = withRole(persona, client, data);
        Request whole =
                request.writes().isEmpty() ? request : Request.Commit.of(oracle.completed(request.writes(), ready));
        return judge(oracle, client.caller(), whole, ready);
    }

    static Judgement judge(Oracle oracle, Caller caller, Request request, Dataset data) {
        RunningRules running = oracle.written().rules();
        return Judgement.of(running.all(), Attempts.of(caller, request, data, running.stored()));
    }

    private record Planned(Client client, PatternCall call) {}

    /** The likeliest first. Only the pattern's own actor, with nothing chosen, gets the data changed to suit the call. */
    private List<Planned> plans(AccessPattern pattern, Persona persona, Map<String, Datum> parameters, Dataset data) {
        AccessPattern asked = pattern.withActor(persona.actor());
        Set<Integer> absent = analysis.judge().mayFindNothing(pattern);
        int stored = data.documents().size();
        List<Planned> tried = new ArrayList<>();
        boolean isFree = persona.uid() == null && parameters.isEmpty();
        for (Effort effort : isFree ? EnumSet.allOf(Effort.class) : EnumSet.of(Effort.THOROUGH)) {
            for (Client client : effort == Effort.ARRANGING ? closest(tried) : clientsOf(persona, data)) {
                oracle.generator().randomValues().restart(pattern.name() + client.uid() + stored);
                Dataset ready = effort == Effort.ARRANGING
                        ? new Actors(oracle, data).dataFor(persona.actor(), client)
                        : withRole(persona, client, data);
                Planned planned = new Planned(
                        client,
                        new CallPlanner(
                                        oracle,
                                        asked,
                                        new CallPlanner.Plan(client, absent, false, effort, parameters),
                                        ready)
                                .call());
                if (planned.call().goesWell()) {
                    return List.of(planned);
                }
                if (effort != Effort.QUICK) {
                    tried.add(planned);
                }
            }
        }
        return fullestFirst(tried);
    }

    /** Once the data may change, users differ only by their tokens, so each token is tried with the one who came closest. */
    private static List<Client> closest(List<Planned> tried) {
        Set<Client> tokens = new HashSet<>();
        return Lists.filter(
                Lists.map(fullestFirst(tried), Planned::client),
                client -> tokens.add(new Client("", client.signedIn(), client.claims())));
    }

    private static List<Planned> fullestFirst(List<Planned> tried) {
        return Lists.sorted(tried, Comparator.comparing(Planned::call, PatternCall.FULLEST_FIRST));
    }

    private List<Client> clientsOf(Persona persona, Dataset data) {
        List<Client> all = new Actors(oracle, data).of(persona.actor());
        String uid = persona.uid();
        List<Client> named = Lists.distinct(Lists.map(
                all,
                client -> new Client(requireNonNullElse(uid, Persona.NEWCOMER), client.signedIn(), client.claims())));
        return uid == null ? Lists.concat(all, named) : named;
    }

    private Dataset withRole(Persona persona, Client client, Dataset data) {
        if (persona.uid() == null || !(persona.actor() instanceof Actor.InRole role)) {
            return data;
        }
        Dataset ready = data;
        GrantShaper shaper = new GrantShaper(oracle.generator(), client);
        for (Demand demand : Lists.flatMap(Lists.take(oracle.ways().ofRole(role.role()), 1), Way::demands)) {
            PathTemplate other = demand.document();
            if (other != null) {
                Optional<PathTemplate> places =
                        Lists.last(other.wildcardPositions()).map(other::upTo);
                Document nowhere = Document.empty(DocumentPath.in(List.of("nowhere"), "any"));
                for (Document place : places.map(data::matching).orElse(List.of(nowhere))) {
                    ready = shaper.passingLookups(
                            CollectionDef.at(places.orElse(nowhere.path().template())), place, List.of(demand), ready);
                }
            }
        }
        return ready;
    }
}
